libcommand_a_SOURCES += \
	tools/modules/coreclr/symbols/pdb_copy.c tools/modules/coreclr/symbols/pe.c \
	%D%/assembly_files.c %D%/assembly_files.h \
	%D%/metadata.c %D%/metadata.h \
	%D%/pdb.c %D%/pdb.h \
	%D%/precompiled.h \
	%D%/source_lines.c %D%/source_lines.h
