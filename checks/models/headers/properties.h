// Facts about an object that no other code can change, such as the shape of a
// tensor. They are kept by the object's identity, and not in memory, so a call
// with no model does not erase them.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy {

/// Any unknown that stands for one object.
using identity = long;

/// The identity that is stored at this address.
identity identity_at(const void *address) asm("object.identity");
/// Where identity_at first found it: 1 + the index of a parameter of the
/// function in which the run began, -1 for a part of such a parameter, or else
/// 0.
long argument_number(identity object) asm("object.argument_number");

/// One that was never set is an unknown in [least, most], the same each time.
long property(identity object, long key, long least = -0x7fffffffffffffff - 1,
              long most = 0x7fffffffffffffff) asm("object.property");
long property_or(identity object, long key,
                 long otherwise) asm("object.property_or");
/// It holds on every path. Keys are not negative.
void set_property(identity object, long key,
                  long value) asm("object.set_property");

/// A block that starts as zeros, and that only models can reach.
void *library_state() asm("object.library_state");

} // namespace cuda_tidy
