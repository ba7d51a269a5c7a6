static trivet_element TYPED(identity_element)(trivet_op op)
{
    const T identity = (T)(op == TRIVET_ADD ? 0 : TYPED(identity)((int)op));
    trivet_element element = {0};
    memcpy(&element, &identity, sizeof identity);
    return element;
}
