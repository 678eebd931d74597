; Title: A linked list
; About: Follows pointers from node to node, and prints the word in each.

; A node is the address of the next node (0 in the last), and then a word.
; Change the order of the words by changing only the pointers.

        .ORIG x3000
        LD R1, HEAD
NEXT    BRz DONE                ; a pointer of 0 ends the list
        ADD R0, R1, #1          ; the word comes after the pointer
        PUTS
        LDR R1, R1, #0          ; follow the pointer
        BRnzp NEXT
DONE    HALT

HEAD    .FILL FIRST

; The nodes can lie anywhere in memory, in any order.
THIRD   .FILL #0
        .STRINGZ "pointers.\n"
FIRST   .FILL SECOND
        .STRINGZ "Follow "
SECOND  .FILL THIRD
        .STRINGZ "the "
        .END
