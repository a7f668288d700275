// A module with every kind of line, spelled as the printer spells it.
#pragma once

inline constexpr char Sample[] = R"(module "src/a.cu" "build/a.o" 200800
variable "g" "g" host external 8 defined dynamic "g.init" in "src/a.cu" @1:5:4
variable "c" "c" constant internal 64 defined readonly @2:5:20
class "_ZTS1A" "A" sealed
  virtual "A.f" "A.f" 0
  writer "A.set"
annotation "_ZTS1A.p" "device"

define "g.init" "g" initializer internal @1:5:4
  parameter "" 8
  %2 = const bytes 64
  call library "cudaMallocManaged" %1 %2

define "A.f" "A::f" host inline "_ZTS1A" in "/usr/include/a.h" @3:1:30
  parameter "this" 8
  %2 = vbase "_ZTS1A" %1
  %3 = load polled 4 %2
  return %3

define "k" "k" kernel external 128 in "src/a.cu" @4:1:40
  parameter "p" 8
  parameter "s" 16 object
  %3 = grid
  %4 = index 4 %1 %3
  %5 = global "c"
  %6 = ondevice
  copy 4 %4 %5
  access atomic writes %2 %6

define "main" "main" host external @5:1:50
  parameter "n" 4
  statement 0 "\0A  " @6:3:60
  statement 1 " " @7:3:70
  %2 = local "s" 16 #1 @6:3:60
  %3 = const 16
  %4 = const 1
  %5 = global "g"
  %6 = load 8 %5 "g"
  call discarded library "cudaStreamCreateWithFlags" %2 "&s" to 8 extent 8 %4
  %7 = load 8 %2
  %8 = local "i" 12
  zero 12 %8
  loop
  %9 = load 4 %8
  %10 = lt unsigned %9 %1
  while %10
  %11 = mul %9 %3
  %12 = shr %11 %4
  %13 = cast 32 %12
  %14 = add %6 %13
  %15 = function "k"
  launch perthread %15 %8 readonly %8 %4 %7 "s" until 90 %14 "p" to 4 %2 #2 @7:3:70
  %16 = add %9 %4
  store 4 %8 %16
  %17 = eq %16 %3
  %18 = not %17
  unless %18
  repeat
  label
  %19 = vtable "_ZTS1A"
  %20 = field 8 %2
  store 8 %20 %19
  %21 = vcall "A.f" %20
  %22 = literal
  %23 = select %21 %22 %6
  %24 = const 4
  call library "cudaMemcpyAsync" %6 %23 %3 %24 %7
  %25 = unknown
  unless 1 %25
  icall %25 %20
  forget %2
  jump 2
  label 1
  call library "cudaStreamSynchronize" %7
  stop
  label 2
  call library "cudaFree" %6
  return

finding "cuda-pointer-indirection" warning "one '&' too many" "main" @7:3:70
  note "remove it" @7:9:76
  edit 1 "" @7:9:76
)";
