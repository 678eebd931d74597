; Title: Save Simba, Program 3: starter
; About: Part I alone: three subroutines for you to write, to show a jungle.
; Rules: simba
;
; Write the three subroutines near the end of this file, one at a time.
; Check tries each by itself, so you need not finish one to test another.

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
        HALT

INITIAL_TEXT    .STRINGZ "\nJungle Initial\n"
LOADED_TEXT     .STRINGZ "\nJungle Loaded\n"
                .BLKW #121      ; keeps what follows where Program 4 has it
BLOCKS          .FILL x5000     ; where the list's head pointer is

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

; ---- Part I: showing and loading the jungle ----
;
; A subroutine puts back every register that is not one of its results. One
; that uses JSR or a trap saves R7 too, since R7 holds its own way back.

; DISPLAY_JUNGLE prints GRID as it is now, with row and column numbers: a new
; line, "   0 1 2 3 4 5 6 7 " and a new line, and then each of the 17 lines and
; a new line. Two spaces go before a line of walls, and the row's number and a
; space before a line of cells.
DISPLAY_JUNGLE
        ; Your code goes here.
        RET

; LOAD_JUNGLE draws each node of a list in GRID, and notes where Simba and
; his home are. A node is four words: the next node's address (0 in the
; last), a row, a column, and a symbol: I, H or #. I is drawn as *.
; It calls GRID_ADDRESS.
;   In:  R0, the address of the first node
LOAD_JUNGLE
        ; Your code goes here.
        RET

; GRID_ADDRESS finds a cell in GRID.
;   In:  R1, a row, and R2, a column, both from 0 to 7
;   Out: R0, the cell's address
GRID_ADDRESS
        ; Your code goes here.
        RET

        .END

; ---- A jungle to load. In Gridstep's page, the board takes its place. ----

        .ORIG x5000
        .FILL NODE_1            ; the head pointer
NODE_1  .FILL NODE_2
        .FILL #0
        .FILL #1
        .FILL x23               ; #
NODE_2  .FILL NODE_3
        .FILL #1
        .FILL #1
        .FILL x23               ; #
NODE_3  .FILL NODE_4
        .FILL #2
        .FILL #1
        .FILL x49               ; I
NODE_4  .FILL NODE_5
        .FILL #3
        .FILL #5
        .FILL x23               ; #
NODE_5  .FILL NODE_6
        .FILL #4
        .FILL #4
        .FILL x23               ; #
NODE_6  .FILL NODE_7
        .FILL #4
        .FILL #7
        .FILL x48               ; H
NODE_7  .FILL NODE_8
        .FILL #5
        .FILL #6
        .FILL x23               ; #
NODE_8  .FILL #0
        .FILL #6
        .FILL #3
        .FILL x23               ; #
        .END
