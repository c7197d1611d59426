<template>
  <p>{{ term }}</p>
  <p v-html="term"></p> <!-- want xss -->
  <p v-html="heading"></p> <!-- want xss -->
  <p v-html="clean"></p>
  <p v-html="$route.query.note"></p> <!-- want xss -->
</template>

<script setup lang="ts">
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import DOMPurify from 'dompurify'

const route = useRoute()
const term = route.query.q as string
const heading = computed(() => `<b>${term}</b>`)
const clean = DOMPurify.sanitize(term)
</script>
