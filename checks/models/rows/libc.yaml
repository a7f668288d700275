# The C library, and operator new and delete by their symbols.

- names: malloc valloc _mm_malloc
  does: allocate
  parameters: bytes
  memory: heap
  family: malloc
  traits: [no-status]
- names: calloc
  does: allocate
  parameters: count bytes
  memory: heap
  family: malloc
  traits: [no-status, zeroes]
- names: aligned_alloc memalign
  does: allocate
  parameters: _ bytes
  memory: heap
  family: malloc
  traits: [no-status]
- names: posix_memalign
  does: allocate
  parameters: out _ bytes
  memory: heap
  family: malloc
- names: realloc
  does: allocate
  parameters: ptr bytes
  memory: heap
  family: malloc
  traits: [no-status]
- names: alloca
  does: allocate
  parameters: bytes
  memory: stack
  traits: [no-status]
- names: free _mm_free
  does: release
  parameters: ptr
  family: malloc
  traits: [no-status]
- names: _Znwm{,St11align_val_t}{,RKSt9nothrow_t}
  shown: new
  does: allocate
  parameters: bytes
  memory: heap
  family: new
  traits: [no-status]
- names: _Znam{,St11align_val_t}{,RKSt9nothrow_t}
  shown: new[]
  does: allocate
  parameters: bytes
  memory: heap
  family: new-array
  traits: [no-status]
- names: _ZdlPv{,m}{,St11align_val_t}
  shown: delete
  does: release
  parameters: ptr
  family: new
  traits: [no-status]
- names: _ZdaPv{,m}{,St11align_val_t}
  shown: delete[]
  does: release
  parameters: ptr
  family: new-array
  traits: [no-status]

- names: memcpy memmove
  does: move-bytes
  parameters: dst src bytes
  traits: [no-status]
- names: memset
  does: set-bytes
  parameters: dst value bytes
  traits: [no-status]
- names: bzero
  does: set-bytes
  parameters: dst bytes
  traits: [no-status, zeroes]
- names: memcmp
  does: touch
  parameters: read read bytes
  traits: [no-status]
- names: memchr
  does: touch
  parameters: read
  traits: [no-status]
- names: fread
  does: touch
  parameters: write bytes count
  traits: [no-status]
- names: fwrite
  does: touch
  parameters: read bytes count
  traits: [no-status]
- names: read pread recv
  does: touch
  parameters: _ write bytes
  traits: [no-status]
- names: write pwrite send
  does: touch
  parameters: _ read bytes
  traits: [no-status]
- names: qsort
  does: touch
  parameters: update count bytes
  traits: [no-status]
- names: strlen strnlen strchr strrchr strdup puts fputs atof
  does: touch
  parameters: read
  traits: [no-status]
- names: strcmp strncmp strcasecmp strncasecmp strstr
  does: touch
  parameters: read read
  traits: [no-status]
- names: strcpy strncpy
  does: touch
  parameters: write read
  traits: [no-status]
- names: strcat strncat
  does: touch
  parameters: update read
  traits: [no-status]
- names: fgets sprintf snprintf
  does: touch
  parameters: write
  traits: [no-status]
- names: pthread_{join,cond_wait,cond_timedwait,barrier_wait} sem_wait
  does: join-thread
  traits: [no-status]
- names: atoi atol atoll
  does: touch
  parameters: read
  traits: [no-status, reads-input]
- names: strto{l,ul,ll,ull} __isoc23_strto{l,ul,ll,ull}
  does: touch
  parameters: read maywrite
  traits: [no-status, reads-input]
