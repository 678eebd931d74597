; Title: A keyboard interrupt
; About: A handler catches each key, so the main program never has to poll.
; Settings: ignore-privilege
;
; The interrupt table and the keyboard belong to the system, so the program
; runs with privilege ignored. Put a breakpoint on HANDLER to see it called.

        .ORIG x3000
        LEA R0, PROMPT
        PUTS
        LEA R0, HANDLER
        STI R0, VECTOR          ; say where the handler is,
        LD R0, ENABLE
        STI R0, KBSR            ; and only then allow interrupts
WAIT    LD R0, MAILBOX          ; nothing in this loop changes MAILBOX
        BRz WAIT
        AND R1, R1, #0
        ST R1, MAILBOX
        OUT                     ; print the key twice
        OUT
        ADD R1, R0, #-10        ; Enter is character 10
        BRnp WAIT
        HALT

; It may start between any two instructions, so it must leave every register
; as it was. R6 points to the supervisor stack while it runs.
HANDLER ADD R6, R6, #-1
        STR R0, R6, #0
        LDI R0, KBDR
        ST R0, MAILBOX
        LDR R0, R6, #0
        ADD R6, R6, #1
        RTI                     ; puts back the PC and the condition codes

MAILBOX .FILL #0                ; the last key, or 0 once it is dealt with
VECTOR  .FILL x0180             ; the keyboard's entry in the interrupt table
ENABLE  .FILL x4000             ; bit 14 of KBSR
KBSR    .FILL xFE00
KBDR    .FILL xFE02
PROMPT  .STRINGZ "Type a line, and see double: "
        .END
