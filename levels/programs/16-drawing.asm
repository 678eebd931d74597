; Title: Drawing
; About: Paint on the bitmap display with w, a, s and d, then go back in time.
;
; The display is 124 rows of 128 pixels, a word each, from xC000. A word has
; five bits each of red (14 to 10), green (9 to 5) and blue (4 to 0).

        .ORIG x3000
        LD R1, FIRST            ; fill the display with a sky
        LD R2, SKY
        LD R3, ROWS
ROW     LD R4, WIDTH
PIXEL   STR R2, R1, #0
        ADD R1, R1, #1
        ADD R4, R4, #-1
        BRp PIXEL
        AND R0, R3, #7          ; every eighth row is a little more blue
        BRp SAME
        ADD R2, R2, #1
SAME    ADD R3, R3, #-1
        BRp ROW

        LEA R0, PROMPT
        PUTS
        LD R1, MIDDLE           ; R1 is the address of the pen
DRAW    LD R2, INK              ; the pen is two pixels each way
        LD R3, WIDTH
        ADD R3, R1, R3
        STR R2, R1, #0
        STR R2, R1, #1
        STR R2, R3, #0
        STR R2, R3, #1
KEY     GETC
        ADD R2, R0, #-10        ; Enter is character 10
        BRz DONE
        LEA R3, MOVES
FIND    LDR R2, R3, #0
        BRz KEY                 ; the table has ended, so it is no move
        ADD R3, R3, #2
        ADD R2, R2, R0
        BRnp FIND
        LDR R2, R3, #-1
        ADD R2, R1, R2          ; where the pen would go
        LD R3, TO_TOP
        ADD R3, R2, R3
        BRn KEY                 ; that is above the display
        LD R3, TO_END
        ADD R3, R2, R3
        BRzp KEY                ; that is below it
        ADD R1, R2, #0
        BR DRAW
DONE    HALT

FIRST   .FILL xC000
MIDDLE  .FILL xDF40             ; xC000 + 62 * 128 + 64
TO_TOP  .FILL x4000             ; minus xC000
TO_END  .FILL x0200             ; minus xFE00
WIDTH   .FILL #128
ROWS    .FILL #124
SKY     .FILL x0868
INK     .FILL x7F40             ; yellow
MOVES   .FILL #-119             ; minus 'w', and then how far it moves the pen
        .FILL #-256
        .FILL #-97              ; 'a'
        .FILL #-2
        .FILL #-115             ; 's'
        .FILL #256
        .FILL #-100             ; 'd'
        .FILL #2
        .FILL #0
PROMPT  .STRINGZ "Draw with w, a, s and d. Enter stops.\n"
        .END
