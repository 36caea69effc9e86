libcommand_a_SOURCES += \
	tools/modules/coreclr/symbols/pdb_copy.c tools/modules/coreclr/symbols/pe.c \
	%D%/assembly.c %D%/assembly.h \
	%D%/assembly_files.c %D%/assembly_files.h \
	%D%/declarations.c %D%/declarations.h \
	%D%/definitions.c %D%/definitions.h \
	%D%/entry_points.c %D%/entry_points.h \
	%D%/metadata.c %D%/metadata.h %D%/metadata_schema.h %D%/metadata_tables.h \
	%D%/modifiers.c %D%/modifiers.h \
	%D%/pdb.c %D%/pdb.h \
	%D%/precompiled.c %D%/precompiled.h \
	%D%/source_lines.c %D%/source_lines.h \
	%D%/version_bubble.c %D%/version_bubble.h
