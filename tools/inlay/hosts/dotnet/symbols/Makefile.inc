libcommand_a_SOURCES += \
	%D%/assembly_files.c %D%/assembly_files.h \
	%D%/cursor.h \
	%D%/metadata.c %D%/metadata.h \
	%D%/pdb.c %D%/pdb.h \
	%D%/pe.c %D%/pe.h \
	%D%/source_lines.c %D%/source_lines.h
