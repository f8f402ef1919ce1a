#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&merge_tool, argc, argv);
}
