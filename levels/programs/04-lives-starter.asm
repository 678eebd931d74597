; Title: Simba with lives: starter
; About: The game with friends and lives. Four subroutines are yours to write.
; Rules: simba-lives
;
; Write the four subroutines of Part II, near the end of this file, one at a
; time. Check tries each by itself, so you need not finish one to test another.
; Part I is your own work from Program 3. Until it is here, Gridstep stands in
; for it so that the game runs, but Check does not pass.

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

; DISPLAY_JUNGLE prints GRID as it is now, with row and column numbers: a new
; line, "   0 1 2 3 4 5 6 7 " and a new line, and then each of the 17 lines and
; a new line. Two spaces go before a line of walls, and the row's number and a
; space before a line of cells.
DISPLAY_JUNGLE
        ; Yours from Program 3 goes here.
        RET

; LOAD_JUNGLE draws each node of a list in GRID, and notes where Simba and
; his home are. A node is four words: the next node's address (0 in the
; last), a row, a column, and a symbol: I, H, # or F. I is drawn as *.
; It calls GRID_ADDRESS.
;   In:  R0, the address of the first node
LOAD_JUNGLE
        ; Yours from Program 3 goes here.
        RET

; GRID_ADDRESS finds a cell in GRID.
;   In:  R1, a row, and R2, a column, both from 0 to 7
;   Out: R0, the cell's address
GRID_ADDRESS
        ; Yours from Program 3 goes here.
        RET

; ---- Part II: playing, which is yours to write ----

; IS_INPUT_VALID says whether a key is a move: i, j, k or l.
;   In:  R0, a key, which must still be there afterwards
;   Out: R2, 0 for a move and -1 for any other key
IS_INPUT_VALID
        ; Your code goes here.
        RET

; CAN_MOVE works out where a move leads, without making it. Only the edge of
; the jungle refuses a move.
;   In:  R0, a key: i is up, j left, k down and l right
;   Out: R1 and R2, the new row and column; or R1 = -1 and R2 as it was
CAN_MOVE
        ; Your code goes here.
        RET

; APPLY_MOVE makes a move, if CAN_MOVE allows it. It blanks the cell that Simba
; leaves and the wall that he crosses, draws * in the new cell, and updates
; CURRENT_ROW and CURRENT_COL. A friend (F) adds one to LIFE_COUNT and a hyena
; (#) takes one away; with no lives left, Simba is drawn as X. It prints
; nothing, but for "\nCannot Move" when the move is refused.
;   In:  R0, a key: i, j, k or l
APPLY_MOVE
        ; Your code goes here.
        RET

; SIMBA_STATUS says whether the game is over. It prints "\nSimba is Home" or
; "\nSimba is Dead" if so, and otherwise nothing.
;   Out: R2, 0 if he is home, -1 if LIFE_COUNT is 0, and +1 otherwise
SIMBA_STATUS
        ; Your code goes here.
        RET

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
