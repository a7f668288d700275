// The C library, and operator new and delete by their symbols.
#include "models/Row.h"

namespace cudatidy::models {

using enum Action;

// clang-format off
static constexpr Row Rows[] = {
  {"malloc valloc _mm_malloc", Allocate, "bytes", NoStatus, Space::Heap, Family::Malloc},
  {"calloc", Allocate, "count bytes", NoStatus | Zeroes, Space::Heap, Family::Malloc},
  {"aligned_alloc memalign", Allocate, "_ bytes", NoStatus, Space::Heap, Family::Malloc},
  {"posix_memalign", Allocate, "out _ bytes", 0, Space::Heap, Family::Malloc},
  {"realloc", Allocate, "ptr bytes", NoStatus, Space::Heap, Family::Malloc},
  {"alloca", Allocate, "bytes", NoStatus, Space::Stack},
  {"free _mm_free", Release, "ptr", NoStatus, Space::Unknown, Family::Malloc},
  {"_Znwm{,St11align_val_t}{,RKSt9nothrow_t}", Allocate, "bytes", NoStatus, Space::Heap, Family::New},
  {"_Znam{,St11align_val_t}{,RKSt9nothrow_t}", Allocate, "bytes", NoStatus, Space::Heap, Family::NewArray},
  {"_ZdlPv{,m}{,St11align_val_t}", Release, "ptr", NoStatus, Space::Unknown, Family::New},
  {"_ZdaPv{,m}{,St11align_val_t}", Release, "ptr", NoStatus, Space::Unknown, Family::NewArray},

  {"memcpy memmove", MoveBytes, "dst src bytes", NoStatus},
  {"memset", SetBytes, "dst value bytes", NoStatus},
  {"bzero", SetBytes, "dst bytes", NoStatus | Zeroes},
  {"memcmp", Touch, "read read bytes", NoStatus},
  {"memchr", Touch, "read", NoStatus},
  {"fread", Touch, "write bytes count", NoStatus},
  {"fwrite", Touch, "read bytes count", NoStatus},
  {"read pread recv", Touch, "_ write bytes", NoStatus},
  {"write pwrite send", Touch, "_ read bytes", NoStatus},
  {"qsort", Touch, "update count bytes", NoStatus},
  {"strlen strnlen strchr strrchr strdup puts fputs atoi atol atof", Touch, "read", NoStatus},
  {"strcmp strncmp strcasecmp strncasecmp strstr", Touch, "read read", NoStatus},
  {"strcpy strncpy", Touch, "write read", NoStatus},
  {"strcat strncat", Touch, "update read", NoStatus},
  {"fgets sprintf snprintf", Touch, "write", NoStatus},
  {"pthread_{join,cond_wait,cond_timedwait,barrier_wait} sem_wait", JoinThread, "", NoStatus},
};
// clang-format on

llvm::ArrayRef<Row> libcRows() { return Rows; }

} // namespace cudatidy::models
