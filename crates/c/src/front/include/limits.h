#define PATH_MAX 4096
#define NAME_MAX 255
#define LINE_MAX 2048
