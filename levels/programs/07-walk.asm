; Title: Simba takes a walk
; About: He paces along the top row until you pause. The board follows memory.
;
; The board is drawn from GRID, so storing a character there moves a piece.
; This program ignores the jungle and the keys, and so it does not pass Check.
; Press Run. Can you make him walk down a column instead?

        .ORIG x3000
        LEA R1, TOP_ROW
        ADD R1, R1, #1          ; R1 points at the cell that Simba is in
        AND R2, R2, #0
        ADD R2, R2, #2          ; R2 is the way to the next cell, past a wall
LAP     LD R3, STEPS
WALK    LD R0, SPACE
        STR R0, R1, #0          ; rub him out
        ADD R1, R1, R2
        LD R0, STAR
        STR R0, R1, #0          ; and draw him in the next cell

        LD R4, SLOWNESS         ; count down, to give you time to see him
REST    LD R5, MANY
COUNT   ADD R5, R5, #-1
        BRp COUNT
        ADD R4, R4, #-1
        BRp REST

        ADD R3, R3, #-1
        BRp WALK
        NOT R2, R2              ; turn round
        ADD R2, R2, #1
        BRnzp LAP

STEPS    .FILL #7
SLOWNESS .FILL #600
MANY     .FILL #30000
STAR     .FILL x2A
SPACE    .FILL x20

; Gridstep knows a jungle by the labels from here on.
BLOCKS  .FILL x5000
GRID    .STRINGZ "+-+-+-+-+-+-+-+-+"
TOP_ROW .STRINGZ "| | | | | | | | |"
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

CURRENT_ROW     .BLKW 1
CURRENT_COL     .BLKW 1
HOME_ROW        .FILL #7
HOME_COL        .FILL #7
        .END
