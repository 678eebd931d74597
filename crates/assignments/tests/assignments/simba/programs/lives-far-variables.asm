; The second part of Simba with lives. It keeps its variables at x7000, outside the program,
; jumps through a table, calls by JSRR, and prints its messages in capitals.

SIMBA_STATUS    ST   R5, KeepR5
                LD   R5, Scratch
                STR  R0, R5, #0
                STR  R1, R5, #1
                STR  R7, R5, #2
                AND  R2, R2, #0
                LD   R1, Variables
                LDR  R0, R1, #0
                LDR  R7, R1, #2
                NOT  R7, R7
                ADD  R7, R7, #1
                ADD  R0, R0, R7
                BRnp NotHome
                LDR  R0, R1, #1
                LDR  R7, R1, #3
                NOT  R7, R7
                ADD  R7, R7, #1
                ADD  R0, R0, R7
                BRnp NotHome
                LEA  R0, HomeText
                BR   Announce
NotHome         ADD  R2, R2, #1
                LDR  R0, R1, #4
                BRp  StatusEnd
                ADD  R2, R2, #-2
                LEA  R0, DeadText
Announce        PUTS
StatusEnd       LDR  R0, R5, #0
                LDR  R1, R5, #1
                LDR  R7, R5, #2
                LD   R5, KeepR5
                RET

APPLY_MOVE      ST   R5, KeepR5
                LD   R5, Scratch
                STR  R0, R5, #0
                STR  R1, R5, #1
                STR  R7, R5, #2
                STR  R2, R5, #3
                STR  R3, R5, #4
                LD   R3, CanMove
                JSRR R3
                ADD  R1, R1, #0
                BRzp Allowed
                LEA  R0, EdgeText
                PUTS
                BR   ApplyEnd
Allowed         LD   R3, Variables
                STR  R1, R3, #0
                STR  R2, R3, #1
                LD   R1, MinusI
                ADD  R0, R0, R1
                LEA  R1, Behind
                ADD  R0, R0, R1
                LDR  R0, R0, #0
                STR  R0, R5, #5
                LDR  R1, R3, #0
                JSR  GRID_ADDRESS
                LDR  R1, R5, #5
                LD   R2, Blank
                ADD  R7, R0, R1
                STR  R2, R7, #0
                ADD  R7, R7, R1
                STR  R2, R7, #0
                LDR  R1, R3, #4
                LDR  R2, R0, #0
                AND  R7, R2, #1         ; of all that a cell may hold, only # is odd
                BRz  NoHyena
                ADD  R1, R1, #-2
NoHyena         AND  R7, R2, #2         ; and only # and F have this bit
                BRz  Counted
                ADD  R1, R1, #1
Counted         LD   R2, Cross
                STR  R1, R3, #4
                ADD  R1, R1, #0
                BRz  Draw
                LD   R2, Star
Draw            STR  R2, R0, #0
ApplyEnd        LDR  R2, R5, #3
                LDR  R3, R5, #4
                BR   StatusEnd

CAN_MOVE        ST   R2, KeepR2
                LD   R1, MinusI
                ADD  R1, R1, R0
                LEA  R2, Jumps
                ADD  R1, R1, R2
                JMP  R1
Jumps           BR   GoUp
                BR   GoLeft
                BR   GoDown
                LDI  R2, Column
                ADD  R2, R2, #1
Across          AND  R1, R2, #8
                BRp  Edge
                LDI  R1, Variables
                RET
GoLeft          LDI  R2, Column
                ADD  R2, R2, #-1
                BR   Across
GoUp            LDI  R1, Variables
                ADD  R1, R1, #-1
                BR   Upright
GoDown          LDI  R1, Variables
                ADD  R1, R1, #1
Upright         AND  R2, R1, #8
                BRp  Edge
                LDI  R2, Column
                RET
Edge            LD   R2, KeepR2
                LD   R1, MinusOne
                RET

IS_INPUT_VALID  ST   R1, KeepR2
                LEA  R1, Keys
NextKey         LDR  R2, R1, #0
                BRz  NoKey
                ADD  R1, R1, #1
                NOT  R2, R2
                ADD  R2, R2, #1
                ADD  R2, R2, R0
                BRnp NextKey
                BR   KeyEnd
NoKey           NOT  R2, R2
KeyEnd          LD   R1, KeepR2
                RET

KeepR2          .BLKW 1
KeepR5          .BLKW 1
Scratch         .FILL x7000
Variables       .FILL CURRENT_ROW
Column          .FILL CURRENT_COL
CanMove         .FILL CAN_MOVE
MinusI          .FILL xFF97
MinusOne        .FILL xFFFF
Blank           .FILL x20
Star            .FILL x2A
Cross           .FILL x58
Behind          .FILL #18
                .FILL #1
                .FILL #-18
                .FILL #-1
Keys            .STRINGZ "lkji"
HomeText        .STRINGZ "SIMBA IS HOME\n"
DeadText        .STRINGZ "\n\nSIMBA IS DEAD  \n"
EdgeText        .STRINGZ "\nCANNOT MOVE\n"
                .END
