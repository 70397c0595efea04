TABLEGEN ?= tablegen
GENERATED = generated/c/toy/toy.c generated/c/toy/toy.h generated/c/toy/toy.inc
GENERATE = $(TABLEGEN) build tables -o generated --emit c --depfile tables.d --depfile-target tables.d

demo: main.c $(GENERATED)
	$(CC) $(CFLAGS) -I generated/c main.c generated/c/toy/toy.c -o $@

# The depfile is also the stamp. Make brings an included file up to date before all else, so it
# then compiles only if an output really changed.
tables.d: Makefile
	$(GENERATE)
	touch $@
ifneq ($(MAKECMDGOALS),clean)
-include tables.d
endif

# Restores a deleted output. The order-only prerequisite stops the build if the step above failed.
$(GENERATED): | tables.d
	$(GENERATE)

.PHONY: clean
clean:
	rm -rf demo tables.d generated
