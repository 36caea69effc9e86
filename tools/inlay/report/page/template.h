/* The page without its data. embed.sh makes the definition from the files in web/. */
#ifndef INLAY_REPORT_PAGE_TEMPLATE_H
#define INLAY_REPORT_PAGE_TEMPLATE_H

/* UTF-8 text that ends in a NUL, and has the placeholder once. */
extern const unsigned char page_template[];

#define PAGE_DATA_PLACEHOLDER "@DATA@"

#endif
