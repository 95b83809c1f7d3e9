// A finding as a diagnostic, with its excerpt of the source.
#include "check/findings/diagnostic.h"

#include "compiler/build.h"

Finding *qs_add_finding(Checker *checker, Code code, uint32_t site, const char *format, ...) {
    CheckReport *report = checker->report;
    const Builder *builder = &checker->def.build->builder;
    const CodeInfo *info = qs_code_info(code);
    va_list arguments;
    va_start(arguments, format);
    qs_Diagnostic diagnostic = {info->is_error,
                                info->id,
                                qs_format_list(&report->arena, format, arguments),
                                image_where(checker->image, site),
                                "",
                                0};
    va_end(arguments);
    if (site != 0) {
        qs_add_excerpt(&builder->project, &report->arena, builder->site_places.items[site - 1],
                       &diagnostic);
    }
    ARENA_PUSH(&report->arena, report->findings, (Finding){.diagnostic = diagnostic});
    return &report->findings.items[report->findings.count - 1];
}

void qs_point_at_placement(Checker *checker, Finding *finding, uint32_t placement) {
    const Builder *builder = &checker->def.build->builder;
    Place place = builder->placement_places.items[placement];
    if (qs_source_at(&builder->project, place)) {
        finding->diagnostic.where = qs_where(&builder->project, place);
        qs_add_excerpt(&builder->project, &checker->report->arena, place, &finding->diagnostic);
    }
}
