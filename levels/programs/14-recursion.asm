; Title: Recursion
; About: The Towers of Hanoi, with a stack. Step in and watch the calls pile up.

        .ORIG x3000
        LD R6, STACK
        LD R1, DISCS
        LD R2, PEG_A
        ADD R3, R2, #2          ; C
        ADD R4, R2, #1          ; B
        JSR HANOI
        HALT

; HANOI prints the moves that take R1 discs from peg R2 to peg R3, by way of
; peg R4. It changes only R0. Fixed save slots would not do here: each call
; would overwrite what the call before it saved.
HANOI   ADD R1, R1, #0
        BRp SOME
        RET                     ; no discs, so no moves
SOME    ADD R6, R6, #-5         ; make room on the stack
        STR R1, R6, #0
        STR R2, R6, #1
        STR R3, R6, #2
        STR R4, R6, #3
        STR R7, R6, #4

        ADD R1, R1, #-1         ; all but the largest go to the spare peg
        LDR R3, R6, #3
        LDR R4, R6, #2
        JSR HANOI

        LDR R0, R6, #1          ; the largest goes across
        OUT
        LEA R0, TO
        PUTS
        LDR R0, R6, #2
        OUT
        LD R0, NEWLINE
        OUT

        LDR R2, R6, #3          ; the rest go on top of it
        LDR R3, R6, #2
        LDR R4, R6, #1
        JSR HANOI

        LDR R1, R6, #0
        LDR R2, R6, #1
        LDR R3, R6, #2
        LDR R4, R6, #3
        LDR R7, R6, #4
        ADD R6, R6, #5
        RET

STACK   .FILL xFE00             ; it grows down from the end of user memory
DISCS   .FILL #3
PEG_A   .FILL x41
NEWLINE .FILL x0A
TO      .STRINGZ " to "
        .END
