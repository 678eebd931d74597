; Title: Simba with lives: worked solution
; About: The version with friends and lives, with every subroutine written.
; Rules: simba-lives
;
; One way to write the subroutines. It runs under both editions of the LC-3.

; ---- The main program. Leave it as it is, down to the variables. ----

        .ORIG x4000
        JSR DISPLAY_JUNGLE
        LEA R0, INITIAL_TEXT
        PUTS
        LDI R0, BLOCKS          ; the first node of the list
        JSR LOAD_JUNGLE
        JSR DISPLAY_JUNGLE
        LEA R0, LOADED_TEXT
        PUTS
NEXT_MOVE
        LEA R0, LIVES_TEXT
        PUTS
        LDI R0, LIVES_POINTER
        LD R3, ASCII_ZERO
        ADD R0, R0, R3          ; the count as a digit
        OUT
        LEA R0, PROMPT_TEXT
        PUTS
        GETC
        OUT
        LD R3, MINUS_Q
        ADD R3, R0, R3
        BRz GAME_OVER
        JSR IS_INPUT_VALID      ; the key must still be in R0 afterwards
        ADD R2, R2, #0
        BRz MAKE_MOVE
        LEA R0, INVALID_TEXT
        PUTS
        BR NEXT_MOVE
MAKE_MOVE
        JSR APPLY_MOVE
        JSR DISPLAY_JUNGLE
        JSR SIMBA_STATUS
        ADD R2, R2, #0
        BRp NEXT_MOVE           ; neither home nor dead
GAME_OVER
        LEA R0, GOODBYE_TEXT
        PUTS
        HALT

INITIAL_TEXT    .STRINGZ "\nJungle Initial\n"
LOADED_TEXT     .STRINGZ "\nJungle Loaded\n"
LIVES_TEXT      .STRINGZ "\n LIFE_COUNT is "
PROMPT_TEXT     .STRINGZ "\nEnter Move up(i) \n left(j),down(k),right(l): "
INVALID_TEXT    .STRINGZ "\nInvalid Input (ijkl)\n"
GOODBYE_TEXT    .STRINGZ "\n!Goodbye!\n"
LIVES_POINTER   .FILL LIFE_COUNT
ASCII_ZERO      .FILL x30
MINUS_Q         .FILL #-113
BLOCKS          .FILL x5500     ; where the list's head pointer is

; 17 lines of 18 words: 17 characters, then a zero. The cell in row r and
; column c is at GRID + 36r + 2c + 19. Its walls are at -1, +1, -18 and +18.
GRID    .STRINGZ "+-+-+-+-+-+-+-+-+"
        .STRINGZ "| | | | | | | | |"
        .STRINGZ "+-+-+-+-+-+-+-+-+"
        .STRINGZ "| | | | | | | | |"
        .STRINGZ "+-+-+-+-+-+-+-+-+"
        .STRINGZ "| | | | | | | | |"
        .STRINGZ "+-+-+-+-+-+-+-+-+"
        .STRINGZ "| | | | | | | | |"
        .STRINGZ "+-+-+-+-+-+-+-+-+"
        .STRINGZ "| | | | | | | | |"
        .STRINGZ "+-+-+-+-+-+-+-+-+"
        .STRINGZ "| | | | | | | | |"
        .STRINGZ "+-+-+-+-+-+-+-+-+"
        .STRINGZ "| | | | | | | | |"
        .STRINGZ "+-+-+-+-+-+-+-+-+"
        .STRINGZ "| | | | | | | | |"
        .STRINGZ "+-+-+-+-+-+-+-+-+"

CURRENT_ROW     .BLKW 1         ; where Simba is
CURRENT_COL     .BLKW 1
HOME_ROW        .BLKW 1
HOME_COL        .BLKW 1
LIFE_COUNT      .FILL #1

; ---- Part I: showing and loading the jungle ----
;
; A subroutine puts back every register that is not one of its results. One
; that uses JSR or a trap saves R7 too, since R7 holds its own way back.

; DISPLAY_JUNGLE prints GRID as it is now, with row and column numbers.
DISPLAY_JUNGLE
        ST R0, DJ_R0
        ST R1, DJ_R1
        ST R2, DJ_R2
        ST R3, DJ_R3
        ST R7, DJ_R7
        LEA R0, DJ_COLUMNS
        PUTS
        LD R1, DJ_GRID          ; R1: the next line of walls
        LD R2, DJ_ZERO          ; R2: the next row's number, as a digit
        LD R3, DJ_ROWS          ; R3: the rows still to print
DJ_LOOP LEA R0, DJ_MARGIN
        PUTS
        ADD R0, R1, #0          ; a line of walls
        PUTS
        LD R0, DJ_NEWLINE
        OUT
        ADD R3, R3, #-1
        BRn DJ_DONE             ; those were the walls below the last row
        ADD R0, R2, #0
        OUT
        LD R0, DJ_SPACE
        OUT
        LD R0, DJ_LINE
        ADD R1, R1, R0
        ADD R0, R1, #0          ; a line of cells
        PUTS
        LD R0, DJ_NEWLINE
        OUT
        LD R0, DJ_LINE
        ADD R1, R1, R0
        ADD R2, R2, #1
        BR DJ_LOOP
DJ_DONE
        LD R0, DJ_R0
        LD R1, DJ_R1
        LD R2, DJ_R2
        LD R3, DJ_R3
        LD R7, DJ_R7
        RET

DJ_GRID         .FILL GRID      ; GRID is too far away for LEA
DJ_LINE         .FILL #18
DJ_ROWS         .FILL #8
DJ_ZERO         .FILL x30
DJ_SPACE        .FILL x20
DJ_NEWLINE      .FILL x0A
DJ_MARGIN       .STRINGZ "  "
DJ_COLUMNS      .STRINGZ "\n   0 1 2 3 4 5 6 7 \n"
DJ_R0           .BLKW 1
DJ_R1           .BLKW 1
DJ_R2           .BLKW 1
DJ_R3           .BLKW 1
DJ_R7           .BLKW 1

; LOAD_JUNGLE draws each node of a list in GRID, and notes where Simba and
; his home are. A node is four words: the next node's address (0 in the
; last), a row, a column, and a symbol: I, H, # or F. I is drawn as *.
;   In:  R0, the address of the first node
LOAD_JUNGLE
        ST R0, LJ_R0
        ST R1, LJ_R1
        ST R2, LJ_R2
        ST R3, LJ_R3
        ST R4, LJ_R4
        ST R7, LJ_R7
        ADD R3, R0, #0          ; R3: this node
        BRz LJ_DONE
LJ_LOOP LDR R1, R3, #1
        LDR R2, R3, #2
        LDR R4, R3, #3          ; R4: the symbol to draw
        LD R0, LJ_MINUS_H
        ADD R0, R4, R0
        BRnp LJ_NOT_HOME
        STI R1, LJ_HOME_ROW
        STI R2, LJ_HOME_COL
LJ_NOT_HOME
        LD R0, LJ_MINUS_I
        ADD R0, R4, R0
        BRnp LJ_DRAW
        STI R1, LJ_ROW
        STI R2, LJ_COL
        LD R4, LJ_SIMBA
LJ_DRAW JSR GRID_ADDRESS
        STR R4, R0, #0
        LDR R3, R3, #0
        BRnp LJ_LOOP            ; not BRp: from x8000 up, an address is negative
LJ_DONE
        LD R0, LJ_R0
        LD R1, LJ_R1
        LD R2, LJ_R2
        LD R3, LJ_R3
        LD R4, LJ_R4
        LD R7, LJ_R7
        RET

LJ_MINUS_H      .FILL #-72
LJ_MINUS_I      .FILL #-73
LJ_SIMBA        .FILL x2A       ; *
LJ_ROW          .FILL CURRENT_ROW
LJ_COL          .FILL CURRENT_COL
LJ_HOME_ROW     .FILL HOME_ROW
LJ_HOME_COL     .FILL HOME_COL
LJ_R0           .BLKW 1
LJ_R1           .BLKW 1
LJ_R2           .BLKW 1
LJ_R3           .BLKW 1
LJ_R4           .BLKW 1
LJ_R7           .BLKW 1

; GRID_ADDRESS finds a cell in GRID.
;   In:  R1, a row, and R2, a column, both from 0 to 7
;   Out: R0, the cell's address
GRID_ADDRESS
        ST R3, GA_R3
        ADD R0, R1, R1          ; 2r
        ADD R0, R0, R0          ; 4r
        ADD R0, R0, R0          ; 8r
        ADD R0, R0, R1          ; 9r
        ADD R0, R0, R0          ; 18r
        ADD R0, R0, R2          ; 18r + c
        ADD R0, R0, R0          ; 36r + 2c
        LD R3, GA_GRID
        ADD R0, R0, R3
        ADD R0, R0, #15         ; 19 is too large for one ADD
        ADD R0, R0, #4
        LD R3, GA_R3
        RET

GA_GRID         .FILL GRID
GA_R3           .BLKW 1

; ---- Part II: playing ----

; IS_INPUT_VALID says whether a key is a move: i, j, k or l.
;   In:  R0, a key, which must still be there afterwards
;   Out: R2, 0 for a move and -1 for any other key
IS_INPUT_VALID
        LD R2, IV_MINUS_I       ; the four keys are neighbours in ASCII
        ADD R2, R0, R2
        BRn IV_NO               ; before i
        ADD R2, R2, #-3
        BRp IV_NO               ; after l
        AND R2, R2, #0
        RET
IV_NO   AND R2, R2, #0
        ADD R2, R2, #-1
        RET

IV_MINUS_I      .FILL #-105

; CAN_MOVE works out where a move leads, without making it. Only the edge of
; the jungle refuses a move.
;   In:  R0, a key: i is up, j left, k down and l right
;   Out: R1 and R2, the new row and column; or R1 = -1 and R2 as it was
CAN_MOVE
        ST R2, CM_R2
        ST R3, CM_R3
        LDI R1, CM_ROW
        LDI R2, CM_COL
        LD R3, CM_MINUS_I
        ADD R3, R0, R3          ; i, j, k and l become 0, 1, 2 and 3
        BRz CM_UP
        ADD R3, R3, #-2
        BRn CM_LEFT
        BRz CM_DOWN
        ADD R2, R2, #1          ; right
        BR CM_EDGE
CM_UP   ADD R1, R1, #-1
        BR CM_EDGE
CM_LEFT ADD R2, R2, #-1
        BR CM_EDGE
CM_DOWN ADD R1, R1, #1
CM_EDGE AND R3, R1, #-8         ; only 0 to 7 have no bit set above the low 3
        BRnp CM_REFUSE
        AND R3, R2, #-8
        BRz CM_DONE
CM_REFUSE
        AND R1, R1, #0
        ADD R1, R1, #-1
        LD R2, CM_R2
CM_DONE
        LD R3, CM_R3
        RET

CM_ROW          .FILL CURRENT_ROW
CM_COL          .FILL CURRENT_COL
CM_MINUS_I      .FILL #-105
CM_R2           .BLKW 1
CM_R3           .BLKW 1

; APPLY_MOVE makes a move, if CAN_MOVE allows it. It blanks the cell that Simba
; leaves and the wall that he crosses, draws * in the new cell, and updates
; CURRENT_ROW and CURRENT_COL. A friend (F) adds one to LIFE_COUNT and a hyena
; (#) takes one away; with no lives left, Simba is drawn as X. It prints
; nothing, but for "\nCannot Move" when the move is refused.
;   In:  R0, a key: i, j, k or l
APPLY_MOVE
        ST R0, AM_R0
        ST R1, AM_R1
        ST R2, AM_R2
        ST R3, AM_R3
        ST R4, AM_R4
        ST R7, AM_R7
        JSR CAN_MOVE
        ADD R1, R1, #0
        BRzp AM_GO
        LEA R0, AM_REFUSAL
        PUTS
        BR AM_DONE
AM_GO   JSR GRID_ADDRESS
        ADD R4, R0, #0          ; R4: the new cell
        LDI R0, AM_ROW          ; swap the new position for the old
        STI R1, AM_ROW
        ADD R1, R0, #0
        LDI R0, AM_COL
        STI R2, AM_COL
        ADD R2, R0, #0
        JSR GRID_ADDRESS
        LD R3, AM_SPACE
        STR R3, R0, #0          ; blank the old cell
        LD R1, AM_R0            ; the key says which of its walls to open
        LD R2, AM_MINUS_I
        ADD R1, R1, R2
        BRz AM_UP
        ADD R1, R1, #-2
        BRn AM_LEFT
        BRz AM_DOWN
        STR R3, R0, #1          ; right
        BR AM_ARRIVE
AM_UP   STR R3, R0, #-18
        BR AM_ARRIVE
AM_LEFT STR R3, R0, #-1
        BR AM_ARRIVE
AM_DOWN STR R3, R0, #18
AM_ARRIVE
        LDI R1, AM_LIVES
        LDR R2, R4, #0          ; whom Simba meets
        LD R3, AM_MINUS_FRIEND
        ADD R3, R2, R3
        BRnp AM_NO_FRIEND
        ADD R1, R1, #1
AM_NO_FRIEND
        LD R3, AM_MINUS_HYENA
        ADD R3, R2, R3
        BRnp AM_NO_HYENA
        ADD R1, R1, #-1
AM_NO_HYENA
        STI R1, AM_LIVES
        LD R3, AM_SIMBA
        ADD R1, R1, #0
        BRp AM_DRAW
        LD R3, AM_DEAD
AM_DRAW STR R3, R4, #0
AM_DONE
        LD R0, AM_R0
        LD R1, AM_R1
        LD R2, AM_R2
        LD R3, AM_R3
        LD R4, AM_R4
        LD R7, AM_R7
        RET

AM_ROW          .FILL CURRENT_ROW
AM_COL          .FILL CURRENT_COL
AM_MINUS_I      .FILL #-105
AM_SPACE        .FILL x20
AM_SIMBA        .FILL x2A       ; *
AM_DEAD         .FILL x58       ; X
AM_MINUS_FRIEND .FILL #-70
AM_MINUS_HYENA  .FILL #-35
AM_LIVES        .FILL LIFE_COUNT
AM_REFUSAL      .STRINGZ "\nCannot Move"
AM_R0           .BLKW 1
AM_R1           .BLKW 1
AM_R2           .BLKW 1
AM_R3           .BLKW 1
AM_R4           .BLKW 1
AM_R7           .BLKW 1

; SIMBA_STATUS says whether the game is over. It prints "\nSimba is Home" or
; "\nSimba is Dead" if so, and otherwise nothing.
;   Out: R2, 0 if he is home, -1 if LIFE_COUNT is 0, and +1 otherwise
SIMBA_STATUS
        ST R0, SS_R0
        ST R1, SS_R1
        ST R7, SS_R7
        LDI R2, SS_LIVES
        BRp SS_ALIVE
        LEA R0, SS_DEAD_TEXT
        PUTS
        ADD R2, R2, #-1         ; R2 was 0
        BR SS_DONE
SS_ALIVE
        LDI R1, SS_ROW
        LDI R2, SS_HOME_ROW
        NOT R2, R2              ; to subtract, negate and add
        ADD R2, R2, #1
        ADD R2, R1, R2
        BRnp SS_AWAY
        LDI R1, SS_COL
        LDI R2, SS_HOME_COL
        NOT R2, R2
        ADD R2, R2, #1
        ADD R2, R1, R2
        BRnp SS_AWAY
        LEA R0, SS_HOME_TEXT
        PUTS
        BR SS_DONE              ; R2 is 0 already
SS_AWAY AND R2, R2, #0
        ADD R2, R2, #1
SS_DONE
        LD R0, SS_R0
        LD R1, SS_R1
        LD R7, SS_R7
        RET

SS_ROW          .FILL CURRENT_ROW
SS_COL          .FILL CURRENT_COL
SS_HOME_ROW     .FILL HOME_ROW
SS_HOME_COL     .FILL HOME_COL
SS_LIVES        .FILL LIFE_COUNT
SS_HOME_TEXT    .STRINGZ "\nSimba is Home"
SS_DEAD_TEXT    .STRINGZ "\nSimba is Dead"
SS_R0           .BLKW 1
SS_R1           .BLKW 1
SS_R7           .BLKW 1

        .END

; ---- A jungle to play in. In Gridstep's page, the board takes its place. ----

        .ORIG x5500
        .FILL NODE_1            ; the head pointer
NODE_1  .FILL NODE_2
        .FILL #0
        .FILL #4
        .FILL x23               ; #
NODE_2  .FILL NODE_3
        .FILL #1
        .FILL #1
        .FILL x46               ; F
NODE_3  .FILL NODE_4
        .FILL #1
        .FILL #4
        .FILL x23               ; #
NODE_4  .FILL NODE_5
        .FILL #2
        .FILL #4
        .FILL x23               ; #
NODE_5  .FILL NODE_6
        .FILL #3
        .FILL #1
        .FILL x49               ; I
NODE_6  .FILL NODE_7
        .FILL #3
        .FILL #4
        .FILL x23               ; #
NODE_7  .FILL NODE_8
        .FILL #3
        .FILL #6
        .FILL x48               ; H
NODE_8  .FILL NODE_9
        .FILL #4
        .FILL #4
        .FILL x23               ; #
NODE_9  .FILL NODE_10
        .FILL #5
        .FILL #4
        .FILL x23               ; #
NODE_10 .FILL NODE_11
        .FILL #6
        .FILL #4
        .FILL x23               ; #
NODE_11 .FILL #0
        .FILL #7
        .FILL #4
        .FILL x23               ; #
        .END
