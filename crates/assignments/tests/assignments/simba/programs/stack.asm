; Save Simba's routines, last first, with a stack in R6, look-up tables and recursion.
; The main program points R6 at the stack.

IS_SIMBA_HOME
    ADD R6, R6, #-2
    STR R0, R6, #0
    STR R1, R6, #1
    LD  R0, VARIABLES
    LDR R1, R0, #0
    LDR R2, R0, #2
    NOT R2, R2
    ADD R2, R1, R2          ; -1 if they are equal
    NOT R2, R2
    BRnp AWAY
    LDR R1, R0, #1
    LDR R2, R0, #3
    NOT R2, R2
    ADD R2, R1, R2
    NOT R2, R2
    BRz POP_TWO
AWAY
    LD  R2, MINUS_ONE
POP_TWO
    LDR R0, R6, #0
    LDR R1, R6, #1
    ADD R6, R6, #2
    RET

APPLY_MOVE
    ADD R6, R6, #-6
    STR R0, R6, #0
    STR R1, R6, #1
    STR R2, R6, #2
    STR R3, R6, #3
    STR R4, R6, #4
    STR R7, R6, #5
    LD  R3, MINUS_I
    ADD R3, R3, R0
    LEA R4, WALL_BEHIND
    ADD R3, R3, R4
    LDR R3, R3, #0
    JSR SAFE_MOVE
    NOT R4, R1
    BRnp ALLOWED
    LEA R0, REFUSAL
    PUTS
    BR  POP_SIX
ALLOWED
    LD  R4, VARIABLES
    STR R1, R4, #0
    STR R2, R4, #1
    JSR GRID_ADDRESS
    LD  R4, STAR
    STR R4, R0, #0
    LD  R4, BLANK
    ADD R0, R0, R3
    STR R4, R0, #0
    ADD R0, R0, R3
    STR R4, R0, #0
POP_SIX
    LDR R0, R6, #0
    LDR R1, R6, #1
    LDR R2, R6, #2
    LDR R3, R6, #3
    LDR R4, R6, #4
    LDR R7, R6, #5
    ADD R6, R6, #6
    RET

SAFE_MOVE
    ADD R6, R6, #-3
    STR R0, R6, #0
    STR R3, R6, #1
    STR R7, R6, #2
    LD  R3, MINUS_I
    ADD R0, R0, R3
    LEA R3, STEPS
    ADD R0, R0, R3
    LD  R2, VARIABLES
    LDR R1, R2, #0
    LDR R3, R0, #0
    ADD R1, R1, R3
    BRn UNSAFE
    LDR R2, R2, #1
    LDR R3, R0, #4
    ADD R2, R2, R3
    BRn UNSAFE
    ADD R3, R1, #-8
    BRz UNSAFE
    ADD R3, R2, #-8
    BRz UNSAFE
    JSR GRID_ADDRESS
    LDR R0, R0, #0
    LD  R3, MINUS_HYENA
    ADD R0, R0, R3
    BRnp POP_THREE
UNSAFE
    LD  R1, MINUS_ONE
POP_THREE
    LDR R0, R6, #0
    LDR R3, R6, #1
    LDR R7, R6, #2
    ADD R6, R6, #3
    RET

IS_INPUT_VALID
    LD  R2, MINUS_I
    ADD R2, R2, R0
    AND R2, R2, #-4
    BRz VALID
    LD  R2, MINUS_ONE
VALID
    RET

VARIABLES   .FILL CURRENT_ROW
MINUS_ONE   .FILL #-1
MINUS_I     .FILL #-105
MINUS_HYENA .FILL #-35
MINUS_HOME  .FILL #-72
STAR        .FILL x2A
BLANK       .FILL x20
STEPS       .FILL #-1       ; rows for i, j, k and l, then columns
            .FILL #0
            .FILL #1
            .FILL #0
            .FILL #0
            .FILL #-1
            .FILL #0
            .FILL #1
WALL_BEHIND .FILL #18
            .FILL #1
            .FILL #-18
            .FILL #-1
REFUSAL     .STRINGZ "Not that way!\n"
ROW_STARTS  .FILL #19
            .FILL #55
            .FILL #91
            .FILL #127
            .FILL #163
            .FILL #199
            .FILL #235
            .FILL #271
GRID_START  .FILL GRID

GRID_ADDRESS
    STR R1, R6, #-1
    LEA R0, ROW_STARTS
    ADD R0, R0, R1
    LDR R0, R0, #0
    LD  R1, GRID_START
    ADD R0, R0, R1
    ADD R0, R0, R2
    ADD R0, R0, R2
    LDR R1, R6, #-1
    RET

; Loads the rest of the list first, so a full board takes 384 words of stack.
LOAD_JUNGLE
    ADD R6, R6, #-6
    STR R0, R6, #0
    STR R1, R6, #1
    STR R2, R6, #2
    STR R3, R6, #3
    STR R4, R6, #4
    STR R7, R6, #5
    ADD R3, R0, #0
    BRz POP_SIX
    LDR R0, R3, #0
    JSR LOAD_JUNGLE
    LDR R1, R3, #1
    LDR R2, R3, #2
    LDR R3, R3, #3
    LD  R4, VARIABLES
    LD  R0, MINUS_HOME
    ADD R0, R0, R3
    BRn DRAW
    BRp IS_SIMBA
    STR R1, R4, #2
    STR R2, R4, #3
    BR  DRAW
IS_SIMBA
    STR R1, R4, #0
    STR R2, R4, #1
    LD  R3, STAR
DRAW
    JSR GRID_ADDRESS
    STR R3, R0, #0
    BR  POP_SIX

; Prints a word at a time, the zero at the end of each line too.
DISPLAY_JUNGLE
    ADD R6, R6, #-6
    STR R0, R6, #0
    STR R1, R6, #1
    STR R2, R6, #2
    STR R3, R6, #3
    STR R4, R6, #4
    STR R7, R6, #5
    LEA R0, HEADING
    PUTS
    LD  R1, GRID_START
    LEA R2, MARGINS
NEXT_LINE
    LDR R0, R2, #0
    BRz POP_SIX
    OUT
    LD  R0, BLANK
    OUT
NEXT_WORD
    ADD R1, R1, #1
    LDR R0, R1, #-1
    OUT
    LDR R0, R1, #-1
    BRnp NEXT_WORD
    ADD R0, R0, #10
    OUT
    ADD R2, R2, #1
    BR  NEXT_LINE

HEADING .STRINGZ "\n\n   0 1 2 3 4 5 6 7\n"
MARGINS .STRINGZ " 0 1 2 3 4 5 6 7 "
    .END
