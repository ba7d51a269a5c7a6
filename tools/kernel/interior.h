/* Copies of a body in which the CPU's compiler knows more: its images' numbers of channels, and
   that its items are far from the edges of the images that it reads with READ_PIXEL, or that
   those which it samples are compact. See language/interior.h. */
#ifndef TRIVET_KERNEL_INTERIOR_H
#define TRIVET_KERNEL_INTERIOR_H

#include "emit.h"

bool reads_borders(const source *s);

/* In a body: what tells READ_PIXEL, for each image, where the item is. */
void put_item_pointers(emitter *e, const signature *kernel);

/* Returns the name of the function to call with the body's arguments. If that is not the body
   itself, this writes it first. */
const char *put_specialised_body(emitter *e, const signature *kernel);

#endif
