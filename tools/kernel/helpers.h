/* Helpers that take an array, an image or a matrix whole. Each such parameter becomes several, as
   it does in a kernel's body, and so does the argument in each call. */
#ifndef TRIVET_KERNEL_HELPERS_H
#define TRIVET_KERNEL_HELPERS_H

#include "source.h"

/* Each such parameter of each helper, in a form that only the function below reads. */
list find_whole_parameters(const source *s);

/* The fragment's text with those parameters and arguments spelt out, on the same lines. */
void put_with_whole_parameters(text *out, const source *s, const list *found, const fragment *p);

#endif
