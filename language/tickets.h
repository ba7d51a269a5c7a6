/* Steps that follow each other within one launch, where CAN_LOOK_BACK. Each group takes a ticket
   when it is done. The count is 0 before the launch, and the last group leaves it so. */

/* For every item, when all have written. True in the group that finishes last, which may then read
   the others' results through volatile pointers. */
HELPER bool take_ticket(GLOBAL uint32_t *tickets, trivet_index groups, IN_LOCAL int *is_last)
{
    BARRIER();
    if (ITEM == 0) {
        DEVICE_FENCE();
        *is_last = ATOMIC_ADD(tickets, 1u) == groups - 1;
        if (*is_last) {
            *tickets = 0;
            DEVICE_FENCE();
        }
    }
    BARRIER();
    return *is_last;
}

/* For every item. So many groups have lower numbers than this one, and no other can finish first.
 */
HELPER void await_tickets(GLOBAL volatile uint32_t *tickets, uint32_t count)
{
    if (ITEM == 0) {
        while (*tickets < count)
            PAUSE(20);
        DEVICE_FENCE();
    }
    BARRIER();
}
