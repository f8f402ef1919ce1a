#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&world_tool, argc, argv);
}
