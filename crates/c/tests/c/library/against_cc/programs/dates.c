#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    char text[400];
    for (int round = 0; round < 400; round++) {
        time_t moment = round < 30 ? 1735000000L + round * 86400L : (rand() - RAND_MAX / 2) * 9L;
        struct tm date = *gmtime(&moment);
        printf("%zu ", strftime(text, sizeof text,
            "%a %A %b %B %c %C %d %D %e %F %g %G %H %I %j %k %l %m %M %p %P %r %R %S %T %u %U %V %w %W "
            "%x %X %y %Y %z %Z %% %-d %_m %^a %10B %5j %Ey %Q", &date));
        printf("%s %s%s", text, asctime(&date), ctime(&moment));

        date.tm_mon += rand() % 100 - 50;
        date.tm_mday += rand() % 1000 - 500;
        date.tm_sec -= rand() % 100000;
        date.tm_isdst = -1;
        printf("%ld ", mktime(&date));
        printf("%d %d %d %s", date.tm_wday, date.tm_yday, date.tm_isdst, asctime(&date));
    }
    time_t far = 1L << 62;
    struct tm day;
    day.tm_mday = 7;
    printf("%d %zu ", localtime(&far) == NULL, strftime(text, 2, "%d", &day));
    printf("%zu %s\n", strftime(text, 3, "%d", &day), text);
}
