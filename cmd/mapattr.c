#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&attr_tool, argc, argv);
}
