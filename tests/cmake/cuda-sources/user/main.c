int runtime_version(void);

int main(void)
{
    return runtime_version() < 9000;
}
