; Title: Echo by polling
; About: Reads the keyboard and writes the display through device registers.
; Settings: ignore-privilege
;
; This is what GETC and OUT do inside. The device registers belong to the
; system, so the program runs with privilege ignored. Enter ends it.

        .ORIG x3000
        LEA R0, PROMPT
        PUTS
READ    LDI R1, KBSR            ; bit 15 is 1 when a key is ready,
        BRzp READ               ; which makes the word negative
        LDI R0, KBDR            ; taking the key clears that bit
WRITE   LDI R1, DSR             ; the display has a ready bit too
        BRzp WRITE
        STI R0, DDR
        ADD R1, R0, #-10        ; Enter is character 10
        BRnp READ
        HALT

KBSR    .FILL xFE00             ; keyboard status
KBDR    .FILL xFE02             ; keyboard data
DSR     .FILL xFE04             ; display status
DDR     .FILL xFE06             ; display data
PROMPT  .STRINGZ "Type a line: "
        .END
