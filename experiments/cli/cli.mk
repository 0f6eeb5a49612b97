# The thud command. It is built as a user's program is, from the public headers and library.
THUD := $(BUILD)/thud
COMMAND_OBJECTS := $(call objects,$(sort $(wildcard experiments/cli/*.c experiments/cli/*/*.c)))

$(COMMAND_OBJECTS): private PRIVATE_INCLUDES :=

$(THUD): $(COMMAND_OBJECTS) $(PUBLIC_LIBRARY)
	$(call link,$(GSL_LIBS))
