# Counts the primes below a0 by the sieve of Eratosthenes, with a bit for each number.

        .equ SIEVE, 0x1000

        mv      s0, a0
        li      s1, SIEVE
        li      s2, 1                   # The number at hand.
        li      s3, 0                   # The primes so far.
next:   addi    s2, s2, 1
        bgeu    s2, s0, done
        mv      a0, s2
        jal     locate
        and     t0, a2, a1
        bnez    t0, next
        addi    s3, s3, 1
        mv      s4, s2
strike: add     s4, s4, s2
        bgeu    s4, s0, next
        mv      a0, s4
        jal     locate
        or      a2, a2, a1
        sw      a2, 0(a0)
        j       strike
done:   mv      a0, s3
        ecall

# For the number in a0, gives the address of its word in a0, its bit in a1 and the word in a2.
locate: li      a1, 1
        sll     a1, a1, a0
        srli    a0, a0, 5
        slli    a0, a0, 2
        add     a0, a0, s1
        lw      a2, 0(a0)
        ret
