#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&tiles_tool, argc, argv);
}
