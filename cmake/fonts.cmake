# Copies the built-in fonts from the system into FOLDER/fonts, and names the copies.

function(sprawl_copy_fonts copies folder)
    foreach(weight Regular Bold)
        find_file(inter_${weight} Inter-${weight}.otf PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter REQUIRED)
        string(TOLOWER ${weight} name)
        configure_file(${inter_${weight}} ${folder}/fonts/${name}.otf COPYONLY)
        list(APPEND files ${folder}/fonts/${name}.otf)
    endforeach()
    find_file(icon_font fontawesome-webfont.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/font-awesome REQUIRED)
    configure_file(${icon_font} ${folder}/fonts/icons.ttf COPYONLY)
    set(${copies} ${files} ${folder}/fonts/icons.ttf PARENT_SCOPE)
endfunction()
