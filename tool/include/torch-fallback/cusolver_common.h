// What PyTorch's own headers need of cuSOLVER, for a toolkit that lacks it.
#pragma once

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef enum { CUSOLVER_STATUS_SUCCESS } cusolverStatus_t;
