/* Keeping the source files of one name apart in a recording. llvm/file_tags.h describes how. */
#ifndef INLAY_HOSTS_LLVM_NAMESAKES_H
#define INLAY_HOSTS_LLVM_NAMESAKES_H

#include "hosts/embedded.h"

embedded_completion llvm_tell_namesakes_apart;

#endif
