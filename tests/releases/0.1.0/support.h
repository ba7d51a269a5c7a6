/* What this release's programs share. Each takes a back end, and prints the same on all. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <stdbool.h>
#include <trivet.h>

/* Ends the program unless the call succeeds, or the condition holds. */
#define OK(call) require((call) == TRIVET_OK, #call)
#define EXPECT(condition) require(condition, #condition)
void require(bool holds, const char *what);

const char *backend_from(int argc, char **argv);

/* Opens with options that have rubbish after them, for a library that reads past their size. */
trivet_context *open_with(trivet_options options);

/* Host arrays, which last until free_samples. They depend on the arguments alone: floats are in
   [-1, 1), and integers below the limit. Each type is u8, u32 or f32. */
trivet_array floats(size_t count, uint32_t seed);
trivet_array integers(trivet_type type, size_t count, uint32_t limit, uint32_t seed);
trivet_array blank(trivet_type type, size_t count);
trivet_array on_device(trivet_context *ctx, trivet_array host);
void free_samples(void);

/* Prints the name, and a hash of the bytes of the array, which may be on the device. */
void show(trivet_context *ctx, const char *name, trivet_array array);

/* Makes the call, and shows its output under its name. */
#define SHOW(out, function, ...) (OK(function(ctx, __VA_ARGS__)), show(ctx, #function, out))

#endif
