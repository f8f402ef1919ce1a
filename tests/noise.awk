# A PAM of random pixels, whose alpha suits `kind`. About one in eight is magenta.

BEGIN {
    printf "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", width, height
    for (i = 0; i < width * height; i++) {
        if (below(8))
            printf "%c%c%c", below(256), below(256), below(256)
        else
            printf "%c%c%c", 255, 0, 255
        printf "%c", kind == "opaque" ? 255 : kind == "masked" ? 255 * below(2) : below(256)
    }
}
