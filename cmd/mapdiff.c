#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&diff_tool, argc, argv);
}
