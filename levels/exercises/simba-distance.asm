; DISTANCE gives in R2 the rows plus the columns between Simba and his home.
DISTANCE
        ST R0, DI_R0
        ST R1, DI_R1
        LDI R0, DI_ROW
        LDI R1, DI_HOME_ROW
        NOT R1, R1
        ADD R1, R1, #1
        ADD R2, R0, R1
        BRzp DI_COLUMNS
        NOT R2, R2
        ADD R2, R2, #1
DI_COLUMNS
        LDI R0, DI_COL
        LDI R1, DI_HOME_COL
        NOT R1, R1
        ADD R1, R1, #1
        ADD R0, R0, R1
        BRzp DI_ADD
        NOT R0, R0
        ADD R0, R0, #1
DI_ADD  ADD R2, R2, R0
        LD R0, DI_R0
        LD R1, DI_R1
        RET

DI_ROW          .FILL CURRENT_ROW
DI_COL          .FILL CURRENT_COL
DI_HOME_ROW     .FILL HOME_ROW
DI_HOME_COL     .FILL HOME_COL
DI_R0           .BLKW 1
DI_R1           .BLKW 1
