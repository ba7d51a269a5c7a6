/* The checks that calls make on their operands. The all-zero array matches every type. */
#ifndef TRIVET_LIB_CALL_CHECKS_H
#define TRIVET_LIB_CALL_CHECKS_H

#include "lib/call/operands.h"

/* Refuses bad views, const outputs, overlap, and types that the call was not built for, whatever
   context the arrays belong to. trivet_run makes this one for every job. */
trivet_status trivet_check_operands(const trivet_operand *operands, size_t count);

trivet_status trivet_check_same_type(const trivet_operand *operand, const trivet_operand *model);
trivet_status trivet_check_same_length(const trivet_operand *operand, const trivet_operand *model);
trivet_status trivet_check_length(const trivet_operand *operand, size_t count);

/* The model's type, and its length or a length of 1. */
trivet_status trivet_check_broadcast(const trivet_operand *operand, const trivet_operand *model);

#endif
