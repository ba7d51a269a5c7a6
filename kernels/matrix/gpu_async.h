/* Copies from global to local memory that go on while a group works, on GPUs with matrix units. An
   item ends each batch of its copies, and can wait until all but its latest few are done. */

HELPER uint32_t local_address_of(const void *local)
{
    return (uint32_t)__cvta_generic_to_shared(local);
}

HELPER void start_copying_element(uint32_t to, const void *from, bool is_wanted)
{
    asm volatile(
        "{ .reg .pred p; setp.ne.b32 p, %2, 0; @p cp.async.ca.shared.global [%0], [%1], %3; }"
        :
        : "r"(to), "l"(from), "r"((int)is_wanted), "n"(sizeof(T))
        : "memory");
}

HELPER void start_copying_vector(uint32_t to, const void *from, bool is_wanted)
{
    asm volatile(
        "{ .reg .pred p; setp.ne.b32 p, %2, 0; @p cp.async.cg.shared.global [%0], [%1], 16; }"
        :
        : "r"(to), "l"(from), "r"((int)is_wanted)
        : "memory");
}

HELPER void end_batch(void)
{
    asm volatile("cp.async.commit_group;" : : : "memory");
}

#define AWAIT_BATCHES_BUT(latest) asm volatile("cp.async.wait_group %0;" : : "n"(latest) : "memory")
