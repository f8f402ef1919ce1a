#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&cost_tool, argc, argv);
}
