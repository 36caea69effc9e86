/* The `dotnet` command for a runtime from NuGet, whose packages have everything else. */
int hostfxr_main(int argc, char **argv);

int main(int argc, char **argv)
{
    return hostfxr_main(argc, argv);
}
