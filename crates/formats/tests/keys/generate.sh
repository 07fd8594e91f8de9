#!/bin/sh
# Writes the throwaway keys and certificates beside this script. They protect nothing.
set -e
certify() {
    openssl req -x509 -key "$1.pkcs8.pem" -subj "/CN=common.example.com" -days 3650 -out "$1.crt" ${2:+-addext "$2"}
}
openssl genpkey -quiet -algorithm RSA -pkeyopt rsa_keygen_bits:2048 -out rsa.pkcs8.pem
openssl genpkey -quiet -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -out rsa1024.pkcs8.pem
openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out p256.pkcs8.pem
openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-521 -out p521.pkcs8.pem
openssl genpkey -algorithm ED25519 -out ed25519.pkcs8.pem
openssl rsa -in rsa.pkcs8.pem -traditional -out rsa.pkcs1.pem
openssl ec -in p256.pkcs8.pem -out p256.sec1.pem
openssl ec -in p256.pkcs8.pem -conv_form compressed -out p256.compressed.pem
openssl ec -in p256.pkcs8.pem -no_public -out p256.private-only.pem
openssl pkey -in p256.pkcs8.pem -aes128 -passout pass:test -out p256.encrypted.pem
certify rsa "subjectAltName=DNS:shop.example.com,DNS:*.apps.example.com"
for name in rsa1024 p256 p521 ed25519; do certify $name; done
