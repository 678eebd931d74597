; Title: Hello
; About: The smallest useful program: it prints a line and halts.

        .ORIG x3000             ; where the program goes in memory
        LEA R0, GREETING        ; R0 = the address of the first character
        PUTS                    ; print from there up to a zero
        HALT

GREETING .STRINGZ "Hello, LC-3!\n"
        .END
