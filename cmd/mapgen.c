#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&gen_tool, argc, argv);
}
