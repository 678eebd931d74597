long random(void);
void srandom(unsigned seed);
