// option: LibraryRows: "[{names: 'acme::Pool::{take,borrow}', does: allocate, parameters: _ bytes, memory: device, traits: [no-status]}]"
#include "common.h"

namespace acme {
template <typename T> struct Pool {
  T *take(size_t bytes);
  T *borrow(size_t bytes);
  T *other(size_t bytes);
};
} // namespace acme

float memberOfATemplate(acme::Pool<float> &pool) {
  return pool.take(Bytes)[0]; // warning: cuda-device-pointer-on-host
}
int anotherInstantiation(acme::Pool<int> &pool) {
  return pool.borrow(Bytes)[0]; // warning: cuda-device-pointer-on-host
}
float memberWithNoRow(acme::Pool<float> &pool) { return pool.other(Bytes)[0]; }
