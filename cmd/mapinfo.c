#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&info_tool, argc, argv);
}
