; The built-in traps, for both editions. A line that ends in [2nd] or [3rd] is for that one alone.
;
; In the 3rd, traps run in supervisor mode and save registers on the supervisor stack. In the 2nd
; there is no stack to rely on, so they use fixed words, and an interrupt waits until they are done.

        .ORIG x0020             ; the trap table, from entry x20
        .FILL DO_GETC
        .FILL DO_OUT
        .FILL DO_PUTS
        .FILL DO_IN
        .FILL DO_PUTSP
        .FILL DO_HALT
        .END

        .ORIG x0700
; Waits for a key, and gives it in R0.
DO_GETC LDI R0, KBSR
        BRzp DO_GETC
        LDI R0, KBDR
        RTI                     ; [3rd]
        RET                     ; [2nd]

; Prints the character in R0.
DO_OUT
        ADD R6, R6, #-1         ; [3rd]
        STR R1, R6, #0          ; [3rd]
        ST R1, SAVE_R1          ; [2nd]
OUT_WAIT
        LDI R1, DSR
        BRzp OUT_WAIT
        STI R0, DDR
        LDR R1, R6, #0          ; [3rd]
        ADD R6, R6, #1          ; [3rd]
        RTI                     ; [3rd]
        LD R1, SAVE_R1          ; [2nd]
        RET                     ; [2nd]

; Prints the string at R0, a character a word.
DO_PUTS
        ADD R6, R6, #-3         ; [3rd]
        STR R0, R6, #0          ; [3rd]
        STR R1, R6, #1          ; [3rd]
        STR R2, R6, #2          ; [3rd]
        ST R0, SAVE_R0          ; [2nd]
        ST R1, SAVE_R1          ; [2nd]
        ST R2, SAVE_R2          ; [2nd]
PUTS_NEXT
        LDR R1, R0, #0
        BRz RESTORE
PUTS_WAIT
        LDI R2, DSR
        BRzp PUTS_WAIT
        STI R1, DDR
        ADD R0, R0, #1
        BR PUTS_NEXT
RESTORE
        LDR R0, R6, #0          ; [3rd]
        LDR R1, R6, #1          ; [3rd]
        LDR R2, R6, #2          ; [3rd]
        ADD R6, R6, #3          ; [3rd]
        RTI                     ; [3rd]
        LD R0, SAVE_R0          ; [2nd]
        LD R1, SAVE_R1          ; [2nd]
        LD R2, SAVE_R2          ; [2nd]
        RET                     ; [2nd]

; Prompts, waits for a key, prints it and a new line, and gives it in R0, by way of RESTORE.
DO_IN
        ADD R6, R6, #-3         ; [3rd]
        STR R1, R6, #1          ; [3rd]
        STR R2, R6, #2          ; [3rd]
        ST R1, SAVE_R1          ; [2nd]
        ST R2, SAVE_R2          ; [2nd]
        LEA R0, PROMPT
IN_NEXT LDR R1, R0, #0
        BRz IN_KEY
IN_WAIT LDI R2, DSR
        BRzp IN_WAIT
        STI R1, DDR
        ADD R0, R0, #1
        BR IN_NEXT
IN_KEY  LDI R0, KBSR
        BRzp IN_KEY
        LDI R0, KBDR
        STR R0, R6, #0          ; [3rd]
        ST R0, SAVE_R0          ; [2nd]
IN_ECHO LDI R2, DSR
        BRzp IN_ECHO
        STI R0, DDR
        LEA R0, NEWLINE
        BR PUTS_NEXT

; Prints the string at R0, two characters a word, the low byte first.
DO_PUTSP
        ADD R6, R6, #-3         ; [3rd]
        STR R0, R6, #0          ; [3rd]
        STR R1, R6, #1          ; [3rd]
        STR R2, R6, #2          ; [3rd]
        ST R0, SAVE_R0          ; [2nd]
        ST R1, SAVE_R1          ; [2nd]
        ST R2, SAVE_R2          ; [2nd]
SP_NEXT LDR R1, R0, #0
        LD R2, LOW_BYTE
        AND R1, R1, R2
        BRz RESTORE
SP_LOW  LDI R2, DSR
        BRzp SP_LOW
        STI R1, DDR
        LDR R1, R0, #0
        LD R2, MARKER           ; the high byte shifts into R2, until the marker reaches the top
SP_BIT  ADD R1, R1, #0
        BRzp SP_ZERO
        ADD R2, R2, R2
        ADD R2, R2, #1
        BR SP_SHIFT
SP_ZERO ADD R2, R2, R2
SP_SHIFT
        ADD R1, R1, R1
        ADD R2, R2, #0
        BRp SP_BIT
        LD R1, LOW_BYTE
        AND R1, R1, R2
        BRz RESTORE
SP_HIGH LDI R2, DSR
        BRzp SP_HIGH
        STI R1, DDR
        ADD R0, R0, #1
        BR SP_NEXT

; Says so, and stops the clock. The debugger then shows the program's own registers.
DO_HALT LEA R0, FAREWELL
HALT_NEXT
        LDR R1, R0, #0
        BRz HALT_NOW
HALT_WAIT
        LDI R2, DSR
        BRzp HALT_WAIT
        STI R1, DDR
        ADD R0, R0, #1
        BR HALT_NEXT
HALT_NOW
        STI R1, MCR

KBSR    .FILL xFE00
KBDR    .FILL xFE02
DSR     .FILL xFE04
DDR     .FILL xFE06
MCR     .FILL xFFFE
LOW_BYTE .FILL x00FF
MARKER  .FILL x0080
NEWLINE .STRINGZ "\n"
PROMPT  .STRINGZ "Input a character> "
FAREWELL .STRINGZ "\n----- Halting the processor -----\n"
SAVE_R0 .BLKW 1                 ; [2nd]
SAVE_R1 .BLKW 1                 ; [2nd]
SAVE_R2 .BLKW 1                 ; [2nd]
TRAPS_END
        .END
