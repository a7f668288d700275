// The words of the IR's text, in the order of the enumerations they spell.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cudatidy::ir::spelling {

inline constexpr llvm::StringLiteral Opcodes[] = {
#define OPCODE(Name, Spelling, Operands, Properties) Spelling,
#include "ir/Opcodes.def"
};
inline constexpr llvm::StringLiteral Flags[] = {
    "bytes",     "data",   "polled",    "atomic",  "unsigned",
    "perthread", "inert",  "discarded", "probing", "writes",
    "library",   "single", "address",   "packed"};
inline constexpr llvm::StringLiteral Scalars[] = {"integer", "boolean", "real",
                                                  "pointer"};
inline constexpr llvm::StringLiteral Linkages[] = {"internal", "external",
                                                   "inline"};
inline constexpr llvm::StringLiteral FunctionKinds[] = {
    "host", "device", "kernel", "glue", "initializer"};
inline constexpr llvm::StringLiteral Storages[] = {
    "host", "device", "constant", "managed", "shared", "dynamicshared"};
inline constexpr llvm::StringLiteral Severities[] = {"warning", "remark"};

} // namespace cudatidy::ir::spelling
