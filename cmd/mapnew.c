#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&new_tool, argc, argv);
}
