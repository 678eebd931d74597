#ifndef _GRIDSTEP_SYS_TIME_H
#define _GRIDSTEP_SYS_TIME_H
#include <stddef.h>
typedef long time_t;
typedef long suseconds_t;
struct timeval { time_t tv_sec; suseconds_t tv_usec; };
struct timezone { int tz_minuteswest, tz_dsttime; };
int gettimeofday(struct timeval *now, void *zone);
#endif
