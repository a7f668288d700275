// What PyTorch's own headers need of cuSPARSE, for a toolkit that lacks it.
#pragma once

typedef struct cusparseContext *cusparseHandle_t;
typedef enum { CUSPARSE_STATUS_SUCCESS } cusparseStatus_t;
