#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&conv_tool, argc, argv);
}
