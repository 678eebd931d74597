/* Characters and the library: builds lines, counts their words and letters, and tests for palindromes. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char *WORDS[] = {"level", "Blocks", "noon", "jungle", "Simba", "refer", "grid"};

int is_palindrome(const char *word)
{
    for (int left = 0, right = strlen(word) - 1; left < right; left++, right--)
        if (tolower(word[left]) != tolower(word[right]))
            return 0;
    return 1;
}

int main(void)
{
    int letters[26] = {0}, palindromes = 0;
    char line[200], word[20];
    for (int round = 0; round < 60000; round++) {
        line[0] = '\0';
        for (int i = 0; i < 12; i++) {
            strcat(line, WORDS[(round + i * i) % 7]);
            strcat(line, " ");
        }
        int length = 0;
        for (char *at = line; *at != '\0'; at++) {
            if (*at >= 'a' && *at <= 'z')
                letters[*at - 'a']++;
            if (*at != ' ') {
                word[length++] = *at;
            } else {
                word[length] = '\0';
                palindromes += is_palindrome(word) && strcmp(word, "noon") != 0;
                length = 0;
            }
        }
    }
    printf("%d %d\n", palindromes, letters['e' - 'a']);
    return 0;
}
