#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&check_tool, argc, argv);
}
